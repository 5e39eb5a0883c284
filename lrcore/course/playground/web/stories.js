// Every story in one page, without a server. The page opens the story that its window or its address names.
function tellStories({ stories, runs, pieces, view }) {
  const find = (selector) => document.querySelector(`.chooser ${selector}`);
  const [chooser, slider] = [find("select"), find("input")];

  function open(name, index, atEnd) {
    const { setting, values, along } = stories[name];
    const run = Object.fromEntries(Object.entries(runs[index]).map(([key, piece]) => [key, pieces[piece]]));
    const place = along.indexOf(index);
    // A run that only the slider leads to keeps the story's row, so that nothing moves under the hand.
    run.story ??= { caption: stories[name].other, isCured: true, previous: [name, 0] };
    chooser.value = name;
    find("label").hidden = place < 0;
    find("span").textContent = setting;
    find("output").value = slider.ariaValueText = values[place];
    Object.assign(slider, { max: along.length - 1, value: place });
    show({ parentElement: document.body, data: { run, view, atEnd }, setTriggerValue });
  }

  function setTriggerValue(_, { scene }) {
    if (scene) open(scene[0], stories[scene[0]].parts[scene[1]]);
  }

  const tell = (name) => Object.hasOwn(stories, name) && (open(name, stories[name].parts[0]) ?? true);
  chooser.append(...Object.entries(stories).map(([name, { title }]) => new Option(title, name)));
  chooser.onchange = () => tell(chooser.value);
  slider.oninput = () => open(chooser.value, stories[chooser.value].along[slider.value], true);
  onhashchange = () => tell(location.hash.slice(1));
  [location.hash.slice(1), window.name, chooser.value].some(tell);
}
