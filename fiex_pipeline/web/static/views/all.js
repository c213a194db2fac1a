// The views that the report and the app share, by the first part of their address.

import { offers, products } from "views/browse";
import { collection, health } from "views/health";
import { myPrices, myProduct } from "views/mine";
import { overview } from "views/overview";
import { offer, product } from "views/product";

export const VIEWS = {
  "": overview,
  products,
  offers,
  product,
  offer,
  "my-prices": myPrices,
  "my-product": myProduct,
  health,
  collection,
};
