// Makes each Copy button copy the text of the file below it.

for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", () => {
    const source = button.closest("details")?.querySelector("pre");
    if (source) getSelection()?.selectAllChildren(source);
    // A page that is not https has no `navigator.clipboard`.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now press Ctrl-C";
  });
}
