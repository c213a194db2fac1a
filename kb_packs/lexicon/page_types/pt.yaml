# Words that tell a page's type (pt). docs/pages.md says what each list means.
blocked: [acesso negado, acesso bloqueado, não sou um robô, não é um robô, você é humano, verificando seu navegador,
  tráfego incomum, em manutenção, serviço indisponível, algo deu errado]
needs_script: [habilite o javascript, ative o javascript, habilitar o javascript, ativar o javascript,
  javascript desabilitado, javascript desativado]
loading: [carregando, aguarde]
no_results: [nenhum resultado, nenhum produto encontrado, nenhum produto foi encontrado, não encontramos nenhum,
  não encontramos resultados, não encontramos produtos, não encontrou resultado, não encontrou nenhum,
  não retornou resultados, sem resultados, 0 resultados, 0 produtos encontrados, não há produtos, não há anúncios]
not_found: [página não encontrada, produto não encontrado, página não existe, página não foi encontrada, erro 404,
  página que você procura]
sign_in: [entrar, iniciar sessão, identificação]
other_page: [carrinho, meu carrinho, carrinho de compras, sacola, minha sacola, minha conta, meus pedidos, ajuda,
  atendimento, central de atendimento, fale conosco, contato, quem somos, sobre nós, política de privacidade,
  política de entrega, trocas e devoluções, termos de uso, nossas lojas, perguntas frequentes, notícias,
  trabalhe conosco]
talk: [respostas, mensagens, tópicos, comentários, visualizações, leia mais, publicado, postado, vagas, salário,
  candidatar]
list_control: [ordenar por, ordenar, filtrar por, filtros, resultados para, produtos encontrados, por página,
  menor preço, maior preço, itens encontrados]
product_section: [descrição, descrição do produto, especificações, ficha técnica, características,
  informações do produto, detalhes do produto, quantidade, calcular frete, calcule o frete, código do produto,
  sinopse]
related: [produtos relacionados, produtos similares, quem viu, quem comprou, também pode gostar, veja também,
  compre junto, aproveite também, recomendados, mais vendidos, vistos recentemente, recomendados para você]
referral: [substituído por, descontinuado, fora de linha]
buy_button: [comprar, comprar agora, adicionar ao carrinho, adicionar à sacola, adicionar ao cesto, colocar na sacola]
order_total: [finalizar compra, fechar pedido, resumo do pedido]
