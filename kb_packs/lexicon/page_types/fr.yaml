# Words that tell a page's type (fr). docs/pages.md says what each list means.
blocked: [accès refusé, accès interdit, pas un robot, vous êtes humain, êtes un humain,
  vérification de votre navigateur, vous avez été bloqué, en maintenance, service indisponible]
needs_script: [activer javascript, activez javascript, activer le javascript, javascript est désactivé]
loading: [chargement]
no_results: [aucun résultat, aucun produit trouvé, aucun produit ne correspond, aucun produit disponible,
  aucun article ne correspond, aucune annonce, 0 résultat, pas de résultat]
not_found: [page introuvable, page non trouvée, produit introuvable, page n'existe pas, page n'existe plus,
  erreur 404, page que vous cherchez, page que vous recherchez]
sign_in: [connexion, se connecter]
other_page: [panier, mon panier, votre panier, mon compte, aide, contactez-nous, nous contacter, à propos,
  qui sommes-nous, livraison, frais de livraison, retours, mentions légales, conditions générales de vente,
  nos magasins, actualités]
talk: [réponses, sujets, commentaires, lire la suite, publié, postuler, salaire, cdi, cdd]
list_control: [trier par, trier, filtrer par, filtres, résultats pour, par page, prix croissant, prix décroissant]
product_section: [caractéristiques, fiche technique, détails du produit, descriptif, quantité, référence,
  guide des tailles]
related: [produits similaires, produits associés, vous aimerez aussi, vous pourriez aimer, également acheté,
  même catégorie, récemment consultés, meilleures ventes, recommandé pour vous, coups de cœur, coups de coeur]
referral: [remplacé par, produit de remplacement, n'est plus disponible]
buy_button: [ajouter au panier, acheter, acheter maintenant, commander, j'achète]
order_total: [sous-total, valider mon panier]
