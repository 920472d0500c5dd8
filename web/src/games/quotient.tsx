export const QuotientView = () => null;
