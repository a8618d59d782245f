export const RED = "#ff0000";
