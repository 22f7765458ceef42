// The inbox: choosing many cards, moving them between Waiting and Later, and the keyboard.
(() => {
  "use strict";

  const inbox = document.getElementById("inbox");
  const waiting = document.getElementById("waiting-cards");
  const later = document.getElementById("later-cards");
  const chooseAll = document.getElementById("choose-all");
  const chosenCount = document.getElementById("chosen-count");
  const waitingChoices = () => [...waiting.querySelectorAll(".card-choice")];

  function showChosen() {
    const count = inbox.querySelectorAll(".card-choice:checked").length;
    chosenCount.textContent = count ? `(${count})` : "";
    chosenCount.closest("button").disabled = !count;
    chooseAll.checked = count > 0 && waitingChoices().every((choice) => choice.checked);
  }

  function sortCards() {
    const move = (card, list) => {
      const focused = card.contains(document.activeElement) && document.activeElement;
      const next = card.nextElementSibling ?? card;
      list.append(card);
      // Someone who is typing stays with the card. Someone who put it off goes on to the next.
      if (focused) (focused.matches("textarea, input") ? focused : next).focus({ preventScroll: true });
    };
    waiting.querySelectorAll(".put-off").forEach((card) => move(card, later));
    later.querySelectorAll(".answerable:not(.put-off)").forEach((card) => move(card, waiting));
  }

  inbox.addEventListener("change", ({ target }) => {
    if (target === chooseAll) waitingChoices().forEach((choice) => (choice.checked = chooseAll.checked));
    showChosen();
  });
  document.addEventListener("live:updated", () => (sortCards(), showChosen()));
  showChosen();

  const STEPS = { j: 1, k: -1 };
  const CONTROLS = { a: "[value=accept]", d: "[value=decline]", c: "[value=cancel]", x: ".card-choice" };

  document.addEventListener("keydown", (event) => {
    const isTyping = event.isComposing || event.target.matches("textarea, select, input:not([type=checkbox])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const card = event.target.closest(".card");
    if (event.key in STEPS) {
      const cards = [...inbox.querySelectorAll(".card")];
      const next = cards[card ? cards.indexOf(card) + STEPS[event.key] : 0];
      next?.focus({ preventScroll: true, focusVisible: true });
      next?.scrollIntoView({ block: "nearest" });
    } else if (event.key in CONTROLS && !event.repeat && card?.matches(":focus-visible, :has(:focus-visible)")) {
      // While a card is being corrected, its answers are hidden.
      if (!card.querySelector(".correction form")) card.querySelector(CONTROLS[event.key])?.click();
    }
  });
})();
