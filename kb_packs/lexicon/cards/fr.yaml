sold_out: [épuisé, rupture de stock, en rupture, indisponible, non disponible, hors stock, victime de son succès,
  me prévenir, prévenez-moi, en réapprovisionnement, en cours de réapprovisionnement]
in_stock: [en stock, ajouter au panier, acheter, derniers articles en stock]
not_yet_before: [pas, bientôt, prochainement]
not_yet_after: [bientôt, prochainement]
sponsored: [sponsorisé, publicité, sponsorisée, annonce sponsorisée]
badge: [nouveau, nouveauté, promo, soldes, meilleure vente, exclusivité web, aperçu rapide, choix des options,
  voir le produit, précommande]
service: [panier, ajouter, comparer, avis, livraison, vendu, prix, vous, votre, nos, favoris, expédition, expédié,
  voir plus, voir tout, en savoir plus, remise, trier par]
unpriced: [prix sur demande, sur devis, nous consulter, demander un devis, voir le prix dans le panier]
