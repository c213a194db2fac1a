# The words and signs of a pager, in many languages. Letter case and accents do not matter.
next: [next, forward, older, load more, show more, more results, more products, view more, see more products,
  próxima, próximo, seguinte, avançar, siguiente, sig, suivant, suivante, suiv, successiva, successivo, avanti, prossima,
  weiter, nächste, nächster, vor, vorwärts, mehr laden, mehr anzeigen, volgende, nästa, næste, neste, seuraava,
  następna, następny, następne, dalej, další, následující, ďalšia, ďalej, következő, următoarea, următor, înainte,
  sljedeća, sledeća, naslednja, sonraki, ileri, kitas, nākamā, järgmine, επόμενη, επόμενο, следваща, напред,
  следующая, следующие, следующий, след, далее, дальше, вперед, вперёд, показать еще, наступна, далі,
  التالي, التالية, بعدی, بعد, הבא, अगला, ถัดไป, berikutnya, selanjutnya, seterusnya, tiếp, sau, 다음,
  cargar más, ver más, carregar mais, mostrar mais, voir plus, 下一页, 下一頁, 下页, 下頁, 后页, 次へ, 次の, 次ページ, 次]
# On a button that adds offers to the same page.
more: [load more, show more, view more, see more, more results, more products, more items, carregar mais, mostrar mais,
  ver mais, cargar más, mostrar más, ver más, voir plus, afficher plus, charger plus, plus de produits, mehr laden,
  mehr anzeigen, weitere artikel, weitere produkte, carica altri, mostra altri, mostra di più, meer laden, toon meer,
  visa fler, vis flere, näytä lisää, pokaż więcej, načíst další, daha fazla, показать еще, показать ещё, загрузить еще,
  показати ще, عرض المزيد, muat lebih banyak, xem thêm, 더보기, 加载更多, 查看更多, もっと見る]
backward: [prev, previous, back, newer, first, last, end, anterior, primeira, primera, última, último, précédent,
  précédente, dernier, dernière, fin, precedente, indietro, zurück, vorherige, letzte, erste, ende, vorige, laatste,
  föregående, sista, forrige, poprzednia, ostatnia, předchozí, poslední, előző, önceki, son, предыдущая, предыдущие, пред,
  назад, последняя, первая, конец, начало, попередня, السابق, قبلی, הקודם, 이전, 마지막, 上一页, 上一頁, 末页, 尾页, 首页, 前へ, 最後]
# What is next, where it is not a page.
other_things: [product, item, post, article, story, thread, topic, image, photo, slide, video, chapter, day, week, month,
  year, step, delivery, carousel, slider, slick, swiper, owl, gallery, calendar, produto, producto, produit, produkt,
  artikel, beitrag, thema, товар, тема, статья, запись, новость, 篇]
next_signs: [">", "›", "→", "❯", "▶", "►", "▸", "＞", "〉", "⟩", "➔", "➜", "⇒", "->", "»", ">>", "≫"]
backward_signs: ["<", "‹", "←", "❮", "◀", "◄", "«", "<<", ">|", "»|", "›|", "|<", "»»"]
# In classes, icons' names and pictures' files.
next_markup: [next, nxt, forward, fwd, loadmore, right]
backward_markup: [prev, previous, last, first, back, left, disabled]
pager_markup: [pag, pager, pages, page, paging, pagination, paginator, paginate, paginacao, paginacion, pagenav, pagenavi]
current_markup: [current, active, selected, cur, curr, actual, ativo, atual]
# In addresses, before a page's number or its first offer's.
address: [page, p, pg, pn, paged, pagina, pag, pagenumber, pagenum, pageno, pageindex, currentpage, pagen, seite, strona,
  sayfa, sida, side, start, offset, from, skip, limitstart, desde, no, nao, o, cp, index]
