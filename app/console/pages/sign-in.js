import { $, api } from "./common.js";

document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  try {
    await api("sign-in", { password: $("password").value });
    location.replace(`/${location.hash}`);
  } catch (error) {
    $("why").textContent = error.message;
    $("password").select();
  }
};
