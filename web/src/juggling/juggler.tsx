/**
 * Plays the library's animation. The picture holds every path; the page only owns its clock, which
 * gives pause, speed and the present beat.
 */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useText } from "../state/address";
import { useSay } from "../state/preferences";
import { useStore, type Store } from "../state/store";
import { Button } from "../ui/controls";
import { Document } from "../ui/document";

const ANIMATION = "figure:has(.juggling)";

const SPEED = { least: 0.1, most: 1.5, step: 0.05, usual: 0.6 };
/** A hidden tab gets no frames; on its return the balls go on from where they were. */
const LONGEST_FRAME_SECONDS = 0.1;
/** A longer pattern is shown this many beats at a time. */
const MOST_BEATS_SHOWN = 32;

interface ThrowsProps {
  throws: string[];
  beat: Store<number>;
  stressed?: (beat: number) => boolean;
}

/** The pattern written out, with the present throw lit. */
export function Throws({ throws, beat, stressed }: ThrowsProps) {
  let now = useStore(beat, (count) => count % throws.length);
  // A synchronous pair lasts through the empty beat after it.
  if (throws[now] === "") now--;
  const first = now - (now % MOST_BEATS_SHOWN);
  return (
    <p class="throws" aria-hidden="true">
      {throws.slice(first, first + MOST_BEATS_SHOWN).map((name, at) => (
        <span
          key={at}
          class={`${first + at === now ? "now" : ""} ${stressed?.(first + at) ? "stressed" : ""}`}
        >
          {name}
        </span>
      ))}
    </p>
  );
}

interface JugglerProps {
  html: string | undefined;
  /** Gets the number of the beat, which grows without end. */
  beat?: Store<number>;
  /** Goes between the picture and its controls. */
  children?: ComponentChildren;
}

export function Juggler({ html, beat, children }: JugglerProps) {
  const say = useSay();
  const box = useRef<HTMLDivElement>(null);
  const beats = useRef(0);
  const [playing, setPlaying] = useState(!matchMedia("(prefers-reduced-motion)").matches);
  const [steps, setSteps] = useState(0);
  const speedField = useText("speed");
  const speed = Math.min(Math.max(Number(speedField.value) || SPEED.usual, SPEED.least), SPEED.most);

  useEffect(() => {
    beats.current = 0;
  }, [html]);

  useEffect(() => {
    const svg = box.current?.querySelector("svg");
    const beatSeconds = Number(svg?.querySelector<SVGElement>(".juggling")?.dataset.beatSeconds);
    if (!svg) return undefined;
    svg.pauseAnimations();
    let last: number | undefined;
    let frame = requestAnimationFrame(function draw(now) {
      const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS);
      last = now;
      beats.current += (seconds * speed) / beatSeconds;
      svg.setCurrentTime(beats.current * beatSeconds);
      beat?.set(Math.floor(beats.current));
      if (playing) frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
  }, [html, beat, playing, speed, steps]);

  const step = () => {
    beats.current = Math.floor(beats.current) + 1;
    setPlaying(false);
    setSteps(steps + 1);
  };

  return (
    <div class="juggler">
      <Document class="stage" html={html} only={ANIMATION} holder={box} />
      {children}
      <div class="player screen-only">
        <Button
          look="bare"
          icon={playing ? "pause" : "play"}
          label={playing ? say("Pause", "Пауза") : say("Play", "Пуск")}
          onClick={() => setPlaying(!playing)}
        />
        <Button look="bare" icon="right" label={say("Next beat", "Следующий такт")} onClick={step} />
        <label class="aside">
          {say("Speed", "Скорость")}
          <input
            type="range"
            min={SPEED.least}
            max={SPEED.most}
            step={SPEED.step}
            value={speed}
            onInput={(event) => speedField.set(event.currentTarget.value)}
          />
        </label>
        <output class="aside">{Math.round(speed * 100)}%</output>
      </div>
    </div>
  );
}
