// Small behaviours that every page shares.
(() => {
  "use strict";

  const closeMenus = (except) =>
    document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = menu.contains(except)));

  document.addEventListener("click", (event) => {
    closeMenus(event.target);
    const demoLogin = event.target.closest(".demo-logins button");
    if (demoLogin) {
      const form = document.getElementById("sign-in");
      form.elements.username.value = demoLogin.dataset.username;
      form.elements.password.value = demoLogin.dataset.password;
      form.requestSubmit();
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    document.querySelector(".menu[open] summary")?.focus();
    closeMenus(null);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
    if (target.matches("[data-most-bytes]")) refuseIfTooLarge(target);
  });

  // The server can refuse a file only after all of it has been sent.
  function refuseIfTooLarge(input) {
    input.parentElement.querySelector(".field-error")?.remove();
    if (!(input.files[0]?.size > Number(input.dataset.mostBytes))) return;
    input.value = "";
    const error = Object.assign(document.createElement("p"), { className: "field-error", role: "alert" });
    error.textContent = input.dataset.tooLarge;
    input.parentElement.append(error);
  }

  // After a refused form, start at what must be corrected.
  document.querySelector("[aria-invalid=true]")?.focus();

  // Marks an ordinary form as on its way, and sends it once however often it is clicked.
  const RETRY_AFTER_MS = 5000;
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (form.classList.contains("sending")) return event.preventDefault();
    form.classList.add("sending");
    setTimeout(() => form.classList.remove("sending"), RETRY_AFTER_MS);
  });
})();
