// Offers the browser's time zone, which is nearly always the company's.
(() => {
  "use strict";

  const zones = document.querySelector("[name=time_zone]");
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zones.value && [...zones.options].some((option) => option.value === own)) zones.value = own;
})();
