accessory_nouns: [capa, capinha, película, carregador, estojo, adesivo, garantia estendida, caixa vazia]
part_nouns: [cabo, adaptador, suporte, pulseira, controle remoto, bateria, filtro, bolsa, tampa]
idioms: [capa dura, capa comum, estojo de recarga]
fits_words: [para, p/, compatível com]
included_words: [com, c/, e, sem, acompanha, inclui]
bundle_words: [brinde]
bundled_nouns: [controle, jogo, jogos, fone, teclado, mochila, cartão de memória, lente, tripé, caixa de som, relógio,
  impressora]
total_rows: [total geral, soma, média]
variety_words: [cereja, baunilha, limão, menta, morango, pêssego, uva, coco, orgânico, desnatado, semidesnatado,
  masculino, feminino, esquerdo, direito, dianteiro, traseiro, decant]
idle_words: [o, e, de, da, do, com, para, em, novo, oferta, frete grátis, pacote, garrafa, frasco, pote, embalagem, tamanho, cor,
  sabor, anos]
size_words: [tamanho, tam]
