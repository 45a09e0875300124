// Turns each animated picture into inline SVG with controls. Editors move scripts about, so the
// players are found by class, and each is upgraded once.
(() => {
  const upgrade = (player) => {
    const image = player.querySelector("img");
    if (!image || !player.dataset.moves) return;
    const { moves, beat, lead } = JSON.parse(player.dataset.moves);
    const names = { u: "up", d: "down", l: "left", r: "right" };
    const source = atob(image.src.split(",")[1]);
    const picture = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    picture.setAttribute("role", "img");
    picture.setAttribute("aria-label", image.alt);
    image.replaceWith(picture);

    const add = (parent, tag, properties, style = "") => {
      const element = parent.appendChild(Object.assign(document.createElement(tag), properties));
      element.style.cssText = style;
      return element;
    };
    const width = Math.max(picture.width.baseVal.value, 184);
    const row = add(player, "div", {}, `display:flex;gap:4px;width:${width}px;margin-top:4px`);
    const slider = add(
      player,
      "input",
      { type: "range", min: 0, max: moves.length, value: 0, ariaLabel: "Move" },
      `display:block;width:${width}px;margin:6px 0;accent-color:#c75b00`,
    );
    const status = add(player, "div", { className: "tilesearch-status" }, "font-size:90%");

    // The position is in moves. It glides toward the target, and rests there.
    let position = 0;
    let target = 0;
    let playing = false;
    let lastTick = null;
    const draw = () => {
      // In Chromium a nested SVG has a clock of its own.
      for (const clock of player.querySelectorAll("svg")) {
        clock.pauseAnimations();
        clock.setCurrentTime((position + lead) * beat);
      }
      const move = playing ? Math.round(position) : target;
      slider.value = move;
      const way = move ? `: blank ${names[moves[move - 1]]}` : "";
      status.textContent = `Move ${move} of ${moves.length}${way}`;
      toggle.textContent = toggle.ariaLabel = playing ? "Pause" : "Play";
    };
    const tick = (now) => {
      const stride = (Math.max(now - lastTick, 0) / 1000 / beat) * (playing ? 1 : 3);
      const gap = target - position;
      position = Math.abs(gap) <= stride ? target : position + Math.sign(gap) * stride;
      playing &&= position !== target;
      lastTick = position !== target && player.isConnected ? now : null;
      draw();
      if (lastTick !== null) requestAnimationFrame(tick);
    };
    const go = (move, { glide = false, play = false } = {}) => {
      target = Math.min(Math.max(move, 0), moves.length);
      playing = play && position !== target;
      if (!glide && !play) position = target;
      if (glide) position = Math.min(Math.max(position, target - 1), target + 1);
      if (lastTick === null && position !== target) {
        lastTick = performance.now();
        requestAnimationFrame(tick);
      }
      draw();
    };
    const step = (by) => go(Number(slider.value) + by, { glide: true });
    const playOrPause = () => {
      if (playing) return step(0);
      if (target === moves.length) go(0);
      return go(moves.length, { play: true });
    };

    const button = (textContent, ariaLabel, onclick, grow) =>
      add(
        row,
        "button",
        { type: "button", textContent, ariaLabel, title: ariaLabel, onclick },
        `flex:${grow};padding:3px 0;font:inherit;color:inherit;background:none;` +
          "border:1px solid #8895a5;border-radius:4px;cursor:pointer",
      );
    button("\u00ab", "First", () => go(0), 1);
    button("\u2039", "Step back", () => step(-1), 1);
    const toggle = button("Play", "Play", playOrPause, 2);
    button("\u203a", "Step forward", () => step(1), 1);
    button("\u00bb", "Last", () => go(moves.length), 1);
    slider.oninput = () => go(Number(slider.value));

    const keys = {
      " ": playOrPause,
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => go(0),
      End: () => go(moves.length),
    };
    player.tabIndex = 0;
    player.style.outlineOffset = "4px";
    player.title = "Space plays or pauses; the arrows step; Home and End jump";
    // This keeps JupyterLab's own shortcuts away from the player.
    player.dataset.lmSuppressShortcuts = "true";
    player.onkeydown = (event) => {
      if (!keys[event.key] || (event.key === " " && event.target.tagName === "BUTTON")) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };
    go(moves.length, { play: !matchMedia("(prefers-reduced-motion: reduce)").matches });
    if (!playing) go(0);
  };
  const upgradeAll = () => document.querySelectorAll(".tilesearch-player").forEach(upgrade);
  upgradeAll();
  // A notebook may attach the output only after it has run the script.
  setTimeout(upgradeAll, 300);
})();
