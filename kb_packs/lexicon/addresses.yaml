# What a web address says of its shop's country.

# Country domains that are sold to everyone. Under a second level, as in "com.co", they do name the country.
for_anyone: [ai, am, as, cc, co, fm, gg, io, la, ly, me, nu, sh, so, to, tv, ws, bz, ag, vc, gd, ms, tk]
# Domains that differ from the country's ISO 3166 code.
other_names: {uk: GB, su: RU, xn--p1ai: RU, рф: RU, xn--j1amh: UA, укр: UA, xn--90ais: BY, бел: BY, xn--fiqs8s: CN,
  xn--3e0b707e: KR, usa: US}
# As a subdomain or a folder, these are more often a language or a word than the country.
seldom_countries: [ar, sv, sl, et, ms, bn, my, go, pr, tv, ai, as, to, do, ag, bb, bs, gd, ky, lc, sb, sr, tt, vc, na, gg,
  pw, id, cd, pa, ec, dm]
# Regular expressions for what an English page's text shows of its country: names, postcodes and telephone numbers.
# Canada shares the toll-free numbers, so the country with more matches counts.
united_states: ['United States', 'USA\b', 'U\.S\.', '[A-Z]{2}(?<=[a-z], [A-Z]{2}) \d{5}\b',
  '8(?:00|33|44|55|66|77|88)\)?[-. ]\d{3}[-. ]\d{4}\b']
other_dollars: [Canad, Australia, New Zealand, Singapore, Hong Kong, Ontario, Quebec, British Columbia, Alberta, Toronto,
  '[A-Z]\d[A-Z] \d[A-Z]\d\b', 'GST\b', 'HST\b', 'ABN\b', 'Pty\b', 'Pte\b', Jamaica, Trinidad, 'M[eé]xico']
