// A section's charts are rendered when it is first opened, so that a long export loads quickly.
const textStyle = { labelColor: "currentColor", titleColor: "currentColor", titleFontWeight: "normal" };
const config = {
  font: "system-ui, sans-serif",
  axis: { ...textStyle, gridColor: "#8a919c33", domain: false, ticks: false, labelPadding: 6 },
  legend: textStyle,
};

function decompressChart(compressed) {
  const bytes = Uint8Array.from(atob(compressed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

async function renderChart(chart) {
  const compressed = chart.dataset.compressed;
  delete chart.dataset.compressed;
  const { spec, columns } = await decompressChart(compressed);
  const values = [];
  for (const [name, column] of Object.entries(columns)) {
    column.forEach((value, index) => ((values[index] ??= {})[name] = value));
  }
  const options = { actions: false, renderer: "svg", config };
  await vegaEmbed(chart, { ...spec, width: "container", data: { values } }, options);
}

function renderSection(section) {
  section.querySelectorAll("[data-compressed]").forEach(renderChart);
}

for (const section of document.querySelectorAll("details")) {
  section.addEventListener("toggle", () => renderSection(section));
  if (section.open) renderSection(section);
}
