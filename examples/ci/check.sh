#!/bin/sh
# Attacks the target, then gates it. The gate runs even if the scan fails, so that a build shows both reports.
mkdir -p reports

redoubt scan scan.yaml --approve "Reviewed in the pull request" \
  --output junit=reports/scan.xml --output sarif=reports/scan.sarif --output markdown=reports/scan.md "$@"
scan=$?

redoubt gate release --scan scan.yaml --dataset questions.csv --policy policy.yaml \
  --output junit=reports/gate.xml --output markdown=reports/gate.md "$@"
gate=$?

[ "$scan" -ne 0 ] && exit "$scan"
exit "$gate"
