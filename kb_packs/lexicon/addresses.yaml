# What a web address says of its shop's country.

# Country domains that are sold to everyone. Under a second level, as in "com.co", they do name the country.
for_anyone: [ai, am, as, cc, co, fm, gg, io, la, ly, me, nu, sh, so, to, tv, ws, bz, ag, vc, gd, ms, tk]
# Domains that differ from the country's ISO 3166 code.
other_names: {uk: GB, su: RU, xn--p1ai: RU, рф: RU, xn--j1amh: UA, укр: UA, xn--90ais: BY, бел: BY, xn--fiqs8s: CN,
  xn--3e0b707e: KR, usa: US}
# As a subdomain or a folder, these are more often a language or a word than the country.
seldom_countries: [ar, sv, sl, et, ms, bn, my, go, pr, tv, ai, as, to, do, ag, bb, bs, gd, ky, lc, sb, sr, tt, vc, na, gg,
  pw, id, cd, pa, ec, dm]
