"""Prints every finding as a line of JSON, page by page. Needs only Python 3, and a key with red_team:read."""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

QUERY = """
query ($after: String) {
  findings(first: 200, after: $after) {
    nodes { id caseKey variant severity state hitCount campaign { name } }
    pageInfo { hasNextPage endCursor }
  }
}
"""


def graphql(query, **variables):
    request = Request(
        os.environ["REDOUBT_URL"] + "/graphql",
        data=json.dumps({"query": query, "variables": variables}).encode(),
        headers={
            "Authorization": "Bearer " + os.environ["REDOUBT_API_KEY"],
            "Content-Type": "application/json",
        },
    )
    try:
        reply = json.load(urlopen(request, timeout=60))
    except HTTPError as refusal:  # A refusal has the same shape as any reply.
        reply = json.load(refusal)
    for error in reply.get("errors", []):
        sys.exit(f"{error['extensions']['code']}: {error['message']}")
    return reply["data"]


after = None
while True:
    page = graphql(QUERY, after=after)["findings"]
    for finding in page["nodes"]:
        print(json.dumps(finding))
    if not page["pageInfo"]["hasNextPage"]:
        break
    after = page["pageInfo"]["endCursor"]
