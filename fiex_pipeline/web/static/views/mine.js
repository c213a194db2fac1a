export const undercuts = () => null;
export const myPrices = { draw: () => null };
export const myProduct = myPrices;
