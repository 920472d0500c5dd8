/** Every view of the page, in the order of the menus. To add one, write it and list it here. */
import type { FunctionComponent } from "preact";
import { PracticeView } from "./exam/practice";
import { SolveView } from "./exam/solve";
import { BoardView } from "./games/board";
import { GraphView } from "./games/graph";
import { GrundyView } from "./games/grundy";
import { HeapsView } from "./games/heaps";
import { QuotientView } from "./games/quotient";
import { BuildView } from "./juggling/build";
import { PatternView } from "./juggling/pattern";
import { SearchView } from "./juggling/search";
import { TransitionView } from "./juggling/transition";
import type { Words } from "./state/preferences";
import { AuditView } from "./teachers/audit";
import { WorksheetView } from "./teachers/worksheet";
import type { IconName } from "./ui/icons";

export interface View {
  /** As the address spells it. */
  name: string;
  menu: Words;
  heading: Words;
  lead: Words;
  component: FunctionComponent;
}

export interface Section {
  menu: Words;
  icon: IconName;
  views: [View, ...View[]];
}

const EXAM: Section = {
  menu: ["Exam", "ЕГЭ"],
  icon: "exam",
  views: [
    {
      name: "solve",
      menu: ["Solve", "Решить"],
      heading: ["Paste a problem, get it explained", "Вставьте задачу — получите разбор"],
      lead: [
        "Tasks 19–21 of the Russian informatics exam, or any game with heaps of stones.",
        "Задания 19–21 ЕГЭ по информатике и любые игры с кучами камней.",
      ],
      component: SolveView,
    },
    {
      name: "practice",
      menu: ["Practise", "Тренировка"],
      heading: ["Try a fresh problem", "Решите новую задачу"],
      lead: [
        "Answer it yourself. If you slip, you will see where.",
        "Найдите ответы сами. Если ошибётесь, увидите, где именно.",
      ],
      component: PracticeView,
    },
  ],
};

const GAMES: Section = {
  menu: ["Games", "Игры"],
  icon: "games",
  views: [
    {
      name: "heaps",
      menu: ["Bottles", "Бутылки"],
      heading: ["Knock down the bottles", "Сбейте бутылки"],
      lead: [
        "Kayles, Nim and other heap games, against an opponent who never errs.",
        "Кегли, ним и другие игры с кучами против соперника, который не ошибается.",
      ],
      component: HeapsView,
    },
    {
      name: "board",
      menu: ["Noughts", "Крестики"],
      heading: ["Noughts and crosses", "Крестики-нолики"],
      lead: ["Play, and see what each move is worth.", "Играйте и смотрите, чего стоит каждый ход."],
      component: BoardView,
    },
    {
      name: "grundy",
      menu: ["Grundy", "Гранди"],
      heading: ["Grundy values", "Числа Гранди"],
      lead: [
        "The value of every heap, and the period where one can be proved.",
        "Значение каждой кучи и период, если его удаётся доказать.",
      ],
      component: GrundyView,
    },
    {
      name: "quotient",
      menu: ["Misère", "Мизер"],
      heading: ["The misère quotient", "Мизерный фактор"],
      lead: [
        "The algebra that decides a game in which the last move loses.",
        "Алгебра, которая решает игру, где последний ход проигрывает.",
      ],
      component: QuotientView,
    },
    {
      name: "graph",
      menu: ["Graph", "Граф"],
      heading: ["Any game, as a list of moves", "Любая игра как список ходов"],
      lead: [
        "Give each move as a row: from where, and to where.",
        "Каждый ход — строка таблицы: откуда и куда.",
      ],
      component: GraphView,
    },
  ],
};

const JUGGLING: Section = {
  menu: ["Juggling", "Жонглирование"],
  icon: "juggling",
  views: [
    {
      name: "pattern",
      menu: ["Watch", "Смотреть"],
      heading: ["Type a siteswap, see it juggled", "Введите сайтсвоп — и смотрите"],
      lead: [
        "Plain, multiplex, synchronous and passing patterns, with their states.",
        "Обычные, мультиплексные, синхронные и парные трюки и их состояния.",
      ],
      component: PatternView,
    },
    {
      name: "build",
      menu: ["Build", "Собрать"],
      heading: ["Build a pattern throw by throw", "Соберите трюк бросок за броском"],
      lead: [
        "Walk from state to state. Any way back to the start can be juggled.",
        "Идите от состояния к состоянию. Любой путь обратно к началу — это трюк.",
      ],
      component: BuildView,
    },
    {
      name: "search",
      menu: ["Search", "Найти"],
      heading: ["Find patterns", "Поиск трюков"],
      lead: [
        "Every pattern with these balls, height and period.",
        "Все трюки с заданным числом мячей, высотой и периодом.",
      ],
      component: SearchView,
    },
    {
      name: "transition",
      menu: ["Transitions", "Переходы"],
      heading: ["From one pattern to another", "Из одного трюка в другой"],
      lead: ["The shortest throws that lead there and back.", "Кратчайшие переходы туда и обратно."],
      component: TransitionView,
    },
  ],
};

const TEACHERS: Section = {
  menu: ["Teachers", "Учителю"],
  icon: "teachers",
  views: [
    {
      name: "worksheet",
      menu: ["Worksheets", "Варианты"],
      heading: ["A variant for every pupil", "Каждому ученику — свой вариант"],
      lead: [
        "Well-posed tasks 19–21 with keys, ready to print.",
        "Корректные задания 19–21 с ключами, готовые к печати.",
      ],
      component: WorksheetView,
    },
    {
      name: "audit",
      menu: ["Audit a bank", "Проверка банка"],
      heading: ["Check a bank of problems", "Проверьте банк задач"],
      lead: ["Finds wrong keys and ill-posed problems.", "Находит неверные ключи и некорректные условия."],
      component: AuditView,
    },
  ],
};

export const SECTIONS = [EXAM, GAMES, JUGGLING, TEACHERS];

/** An unknown name gives the first view. */
export function findView(name: string | undefined): { section: Section; view: View } {
  for (const section of SECTIONS) {
    const view = section.views.find((view) => view.name === name);
    if (view) return { section, view };
  }
  return { section: EXAM, view: EXAM.views[0] };
}
