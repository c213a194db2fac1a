sold_out: [esgotado, esgotada, indisponível, produto indisponível, sem estoque, fora de estoque, sem stock, avise-me,
  avise me, me avise, não disponível, todos vendidos, em breve, sem estoque no momento, produto esgotado,
  rutura de stock, brevemente]
in_stock: [em estoque, em stock, comprar, adicionar ao carrinho, pronta entrega, disponível, adicionar à sacola,
  adicionar ao cesto, comprar agora, últimas unidades]
not_yet_before: [não, breve, quando]
not_yet_after: [em breve, brevemente]
sponsored: [patrocinado, patrocinada, patrocinados, anúncio, anúncio patrocinado, publicidade]
badge: [novo, novidade, lançamento, oferta, promoção, mais vendido, destaque, compra rápida, ver opções, ver produto]
service: [carrinho, adicionar, favoritos, comparar, avaliações, avaliação, estrelas, frete, entrega, juros, vendido,
  vendidos, clique, veja, ver mais, ver todos, saiba mais, confira, detalhes, cupom, desconto, cadastre,
  direitos reservados, resultados, ordenar, filtrar, você, seu, sua, nosso, nossa, preço, preços, ofertas, compras,
  comprar, boleto, parcelas, receba, aproveite, chegará, baixou]
unpriced: [sob consulta, preço sob consulta, consulte o preço, preço a combinar, ver preço no carrinho,
  faça login para ver o preço]
