const queryAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const addListeners = (selector, eventType, listener) =>
  queryAll(selector).forEach((element) => element.addEventListener(eventType, () => listener(element)));

// A chart is rendered when it first comes within rootMargin of the viewport.
const chartObserver = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach(({ target }) => renderChart(target)),
  { rootMargin: "600px" },
);
queryAll("figure.chart").forEach((figure) => chartObserver.observe(figure));

function renderChart(figure) {
  figure.renderPromise ??= vegaEmbed(
    figure.querySelector(".chart-container"),
    JSON.parse(figure.querySelector("script").text),
    { renderer: "svg", actions: false },
  );
  return figure.renderPromise;
}

addListeners("[data-save]", "click", async (button) => {
  const figure = button.closest("figure"), format = button.dataset.save, link = document.createElement("a");
  link.href = await (await renderChart(figure)).view.toImageURL(format, format === "png" ? 3 : 1);
  link.download = `${figure.dataset.name.replace("/", "-")}.${format}`;
  link.click();
});

function showSelectedPanel(control) {
  for (const option of queryAll("option, input", control)) {
    document.getElementById(option.value).hidden = !option.matches(":checked");
  }
}
addListeners("[data-switch]", "change", showSelectedPanel);
addListeners("[data-task]", "click", (link) => {
  const taskSelect = document.getElementById("task");
  taskSelect.value = link.dataset.task;
  showSelectedPanel(taskSelect);
});

addListeners("[data-filter]", "input", (input) => {
  const terms = input.value.toLowerCase().split(",").map((term) => term.trim()).filter(Boolean);
  for (const row of queryAll("tbody tr", input.closest("section"))) {
    const text = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join("\n");
    row.hidden = terms.length > 0 && !terms.some((term) => text.includes(term));
  }
});

// Sort numerically if a cell starts with a number, otherwise by text. Empty cells are last in both directions.
addListeners(".sortable th", "click", (header) => {
  const body = header.closest("table").tBodies[0], sign = header.ariaSort === "ascending" ? -1 : 1;
  const getText = (row) => row.cells[header.cellIndex].textContent.trim();
  const getNumber = (row) =>
    parseFloat(row.cells[header.cellIndex].dataset.value ?? getText(row).replace("−", "-").replaceAll(",", ""));
  const compareRows = (a, b) =>
    !getText(a) - !getText(b) ||
    isNaN(getNumber(a)) - isNaN(getNumber(b)) ||
    sign * (getNumber(a) - getNumber(b) || getText(a).localeCompare(getText(b), "en", { numeric: true }));
  queryAll("th", header.parentNode).forEach((other) => (other.ariaSort = null));
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  body.append(...[...body.rows].sort(compareRows));
});
