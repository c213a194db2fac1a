# The conventions of stores' links, as regular expressions.

# The whole name of a parameter, in lower case.
identifying:  # it says which product or variant is meant
  - '(?:products?|prod|items?|article|goods|offer|listing|seller|shop|style|model)[-_]?(?:id|code|no|number)?'
  - '(?:variant|variation|option|colou?r|size|sku|var)[-_]?(?:id|code|no|number)?'
  - 'id[-_]?(?:product|sku|item)\w*|p?id|p|v|code|ean|gtin|\w*varia(?:nt|tion)'
tracking:  # it says how the visitor got there
  - '(?:utm|mc|pf|pd|ga|ref|aff|ad|rec|reco|search|_)[-_].*|_.*'
  - '.*(?:clid|track|trk|sess|token|click|campaign|timestamp|affiliate|request|referr?er).*'
  - 'ref|sid|src|source|from|origin|spm|scm|srsltid|hash|nonce|sig|tag|aff|qid|sr'
  - 'q|query|keywords?|search|sort|order|page|pos|position|rank|index|list|t|ts|time|rnd|rand'
target:  # a click counter carries the real link in it
  - '.*(?:url|uri|dest|target|redir|goto|link).*|u|to|r'

# A whole parameter with its value, which changes from one visit to the next.
session:
  - '(?i:(?:utm_\w+|\w*(?:clid|sess|csrf|nonce|timestamp)\w*|sid|_)=.*)'
  - '(?i:\w*(?:sid|zenid)=\w{16,})'
  - '(?i:(?:t|ts|time|cb|v|r|rnd|rand)=[\d.]{10,})'

# Parts of a path.
session_in_path: [';[^/]*', '(?i:/(?:ref|sid|\w*sess\w*)=.*)', '(?i:/\(S\(\w+\)\))']
session_after_path: ['/(?:\d-?){16,}$', '/[0-9a-fA-F]{32,}$']
product_in_path: ['\d{4}', '\w-\w+-\w', '/(?=[A-Z]*\d)[A-Z0-9]{8,}(?:/|$)']  # a number, a name or a code
inner_address: ['(?i:https?(?:://|%3A%2F%2F))']
opaque_token: ['(?=[\w+%=]*\d)(?=[\w+%=]*[a-z])[A-Za-z0-9+%=]{48}', '=[\w+/%.=-]{100}']
