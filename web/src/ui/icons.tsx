/** Line icons on a 24 × 24 grid. They only decorate: a label always stands beside them. */
const PATHS = {
  exam: "M6 3h9l4 4v14H6zM9.5 14l2 2 4-4.5",
  games: "M10 3h4v5c2 1 3 2.5 3 4.5V21H7v-8.5C7 10.5 8 9 10 8zM7 14h10",
  juggling:
    "M9.5 5.5a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M2.5 17.5a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M16.5 17.5a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M4.8 12c.3-1.7 1-3 2-4M19.2 12c-.3-1.7-1-3-2-4",
  teachers: "M3 4h18v12H3zM8 21l2-5M16 21l-2-5M7 8.5h7M7 12h4",
  link: "M10 14a4 4 0 005.7 0l3.5-3.5a4 4 0 00-5.7-5.7L12 6.3M14 10a4 4 0 00-5.7 0l-3.5 3.5a4 4 0 005.7 5.7L12 17.7",
  moon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  sun: "M8 12a4 4 0 108 0 4 4 0 10-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6M9 16h4",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  left: "M14.5 5.5L8 12l6.5 6.5",
  right: "M9.5 5.5L16 12l-6.5 6.5",
  play: "M8 5l11 7-11 7z",
  pause: "M8.5 5v14M15.5 5v14",
  undo: "M9 5L4 10l5 5M4 10h10a5.5 5.5 0 010 11h-3",
  again: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 5.5 0 0112 0c0 3.5-3.5 4.5-3.5 6.5z",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.2v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
