#!/bin/sh
# Lists the open findings of high or critical severity. Needs curl, and a key with red_team:read.
set -eu

curl --silent --show-error --fail-with-body "${REDOUBT_URL:?}/graphql" \
  --header "Authorization: Bearer ${REDOUBT_API_KEY:?}" \
  --header 'Content-Type: application/json' \
  --data '{
    "query": "query ($severities: [Severity!]) { findings(states: [OPEN], severities: $severities) { totalCount nodes { id caseKey severity } } }",
    "variables": { "severities": ["HIGH", "CRITICAL"] }
  }'
