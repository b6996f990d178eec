// Gives each run its views, and puts them all on one player.

function runDrawer(section, replay, axes) {
  const views = [replay.grid ? MazeView : TreeView, ChartView, FrontierView, ExpansionView].map((View) => new View(section, replay, axes));
  return (time, shading) => {
    const moment = replay.momentAt(time);
    section.classList.toggle("finished", moment.isFinished);
    section.querySelector(".progress").textContent = `${moment.isFinished ? "Ended" : "Searching"}: ${formatCount(moment.time)} expanded`;
    for (const view of views) view.draw(moment, shading);
  };
}

function startReplay(replays) {
  const axes = chartAxes(replays);
  const drawers = [...document.querySelectorAll(".run")].map((section, i) => runDrawer(section, replays[i], axes));
  const shading = document.getElementById("shading");
  const show = (time) => {
    tooltip.hidden = true;
    for (const key of document.querySelectorAll("[data-shading]")) key.hidden = key.dataset.shading !== shading.value;
    for (const draw of drawers) draw(time, shading.value);
  };
  const player = new Player(axes.end, show);
  shading.addEventListener("change", () => show(player.time));
}

const recorded = JSON.parse(document.getElementById("replays").textContent);
if (recorded.length > 0) startReplay(recorded.map((recording) => new Replay(recording)));
