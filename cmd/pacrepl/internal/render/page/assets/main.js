// Gives each run its views, and puts them all on one player.

const FIGURE_VIEWS = { maze: MazeView, map: MapView, cards: TreeView, dots: TreeView };

function runDrawer(section, replay, axes, endSearch) {
  const views = [new FrontierView(section, replay), new ExpansionView(section, replay)];
  if (section.querySelector(".chart")) views.push(new ChartView(section, replay, axes));
  if (replay.view) {
    views.push(new FIGURE_VIEWS[replay.view](section, replay));
    const zoom = new Zoom(section, replay);
    if (replay.walk) views.push(new Walk(section, replay, endSearch, zoom));
    views.push(zoom);
  }
  return (time, shading) => {
    const moment = replay.momentAt(time);
    const progress = `${moment.isFinished ? "Ended" : "Searching"}: ${formatCount(moment.time)} expanded`;
    section.classList.toggle("finished", moment.isFinished);
    section.classList.toggle("searching", !moment.isFinished);
    section.querySelector(".progress").textContent = progress;
    for (const view of views) view.draw(moment, shading);
  };
}

function startReplay(replays) {
  const axes = chartAxes(replays);
  const endSearch = () => player.jump(player.end);
  const sections = [...document.querySelectorAll(".run")];
  const drawers = sections.map((section, i) => runDrawer(section, replays[i], axes, endSearch));
  const shading = document.getElementById("shading");
  const show = (time) => {
    for (const key of document.querySelectorAll("[data-shading]")) key.hidden = key.dataset.shading !== shading.value;
    for (const draw of drawers) draw(time, shading.value);
    refreshTooltip?.();
  };
  const player = new Player(axes.end, show);
  shading.addEventListener("change", () => show(player.time));
}

const recorded = JSON.parse(document.getElementById("replays").textContent);
if (recorded.length > 0) startReplay(recorded.map((recording) => new Replay(recording)));
