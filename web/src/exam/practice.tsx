export const PracticeView = () => null;
