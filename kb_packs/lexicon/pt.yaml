selling_before: [por, por apenas, apenas, agora, preço, preço atual, preço promocional, só, preço atual é]
former_before: [de, antes, era, preço anterior, preço original, preço normal, preço antigo, preço de lista,
  preço regular, pvp, pvpr, preço original era]
from_before: [a partir de, desde]
cash_before: [à vista, à vista por, no pix, no pix por, no boleto, pix, boleto]
cash_after: [à vista, no pix, com pix, via pix, pelo pix, no boleto, via boleto, em 1x, no débito, pix]
card_before: [a prazo, no cartão, parcelado, total a prazo, total]
card_after: [a prazo, no cartão, parcelado, em outros meios, em outras formas]
extra_before: [economize, economia, economia de, poupe, poupa, desconto, desconto de, cupom, cupom de, cupão, ganhe, receba, cashback,
  cashback de, frete, frete de, entrega, portes, envio, acima de, mais de, até, abaixo de, mínimo, mínimo de, opções de compra, taxa, taxa de]
extra_after: [de desconto, de economia, de cashback, de volta, de frete, de entrega, de entrada, de portes, em compras,
  com cupom]
multibuy: [leve]
multibuy_link: [por]
per: [por, o, a, ao]
measure: [quilo, litro, metro, unidade, un, unid, peça]
month: [mês, mensais]
instalment: [vezes, parcelas, prestações, meses]
instalment_link: [de, sem juros, com juros, s/ juros, c/ juros, s/juros, iguais, fixas, no cartão, até]
range: [a, até]
sold_out: [esgotado, esgotada, indisponível, produto indisponível, sem estoque, fora de estoque, sem stock, avise-me, avise me, me avise,
  não disponível, todos vendidos, em breve]
in_stock: [em estoque, em stock, comprar, adicionar ao carrinho, pronta entrega, disponível]
sponsored: [patrocinado, patrocinada, patrocinados, anúncio, anúncio patrocinado, publicidade]
badge: [novo, novidade, lançamento, oferta, promoção, mais vendido]
service: [carrinho, adicionar, favoritos, comparar, avaliações, avaliação, estrelas, frete, entrega, juros, vendido,
  vendidos, clique, veja, ver mais, ver todos, saiba mais, confira, detalhes, cupom, desconto, cadastre,
  direitos reservados, resultados, ordenar, filtrar, você, seu, sua, nosso, nossa, preço, preços, ofertas, compras,
  comprar, boleto, parcelas, receba, aproveite, chegará, baixou]
untaxed_before: [sem impostos, sem iva]
untaxed_after: [sem iva, s/ iva]
unpriced: [sob consulta, preço sob consulta]
