export const WorksheetView = () => null;
