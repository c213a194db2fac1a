accessory_nouns: [hoes, hoesje, screenprotector, oplader]
part_nouns: [houder, afstandsbediening]
fits_words: [voor, geschikt voor]
included_words: [met, zonder]
