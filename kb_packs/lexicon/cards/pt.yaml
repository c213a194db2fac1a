sold_out: [esgotado, esgotada, indisponível, produto indisponível, sem estoque, fora de estoque, sem stock, avise-me, avise me, me avise,
  não disponível, todos vendidos, em breve]
in_stock: [em estoque, em stock, comprar, adicionar ao carrinho, pronta entrega, disponível]
sponsored: [patrocinado, patrocinada, patrocinados, anúncio, anúncio patrocinado, publicidade]
badge: [novo, novidade, lançamento, oferta, promoção, mais vendido]
service: [carrinho, adicionar, favoritos, comparar, avaliações, avaliação, estrelas, frete, entrega, juros, vendido,
  vendidos, clique, veja, ver mais, ver todos, saiba mais, confira, detalhes, cupom, desconto, cadastre,
  direitos reservados, resultados, ordenar, filtrar, você, seu, sua, nosso, nossa, preço, preços, ofertas, compras,
  comprar, boleto, parcelas, receba, aproveite, chegará, baixou]
unpriced: [sob consulta, preço sob consulta]
