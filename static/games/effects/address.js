// Keeps the browser's address and history in step with the route. A dialog, or a round that was
// opened from the sheet, has one step on top of its screen's, so that Back closes it and stays.

/** @import { Device, Phone, Store } from "../types.js" */
import { closeDialog } from "../actions.js";
import { pathOf, routeOf, show } from "../routes.js";
import { shownGame } from "../screens/in-view.js";

/** Undefined if nothing is open on top of the screen. @param {Phone} phone */
function pathOnTop(phone) {
  const { round = "", roundNumber } = phone.route;
  const number = shownGame(phone)?.state.rounds[round]?.number ?? roundNumber;
  return number || phone.dialog ? pathOf(phone.route, number) : undefined;
}

/** @param {Store} store @param {Device} device */
export function addressEffect(store, { history }) {
  let steps = 0;
  let isSteppingDown = false;

  /** @param {Phone} phone */
  function onChange(phone) {
    if (isSteppingDown) return;
    const [path, onTop, current] = [pathOf(phone.route), pathOnTop(phone), history.current()];
    const hasMoved = phone.steps !== steps;
    if (current.isOnTop && onTop && !hasMoved) {
      if (onTop !== current.path) history.replace(onTop, true);
    } else if (current.isOnTop) {
      // The browser does this in its own time. The rest is done when it has.
      isSteppingDown = true;
      history.back();
    } else {
      steps = phone.steps;
      if (path !== current.path) (hasMoved ? history.push : history.replace)(path, false);
      if (onTop) history.push(onTop, true);
    }
  }

  return {
    onChange,

    /** @param {Phone} phone @returns {Phone} */
    atOpening(phone) {
      const { path } = history.current();
      const route = routeOf(path);
      if (route) return { ...phone, route };
      // The service worker has sent the shell in place of a page that the server did not.
      const nearest = routeOf(path.match(/^\/(groups|games)\/[\w-]+/)?.[0] ?? "/");
      return { ...phone, route: nearest ?? phone.route, isInContact: false };
    },

    onBackOrForward() {
      const phone = store.current();
      const { path } = history.current();
      if (isSteppingDown || (!pathOnTop(phone) && path === pathOf(phone.route))) {
        isSteppingDown = false;
        onChange(phone);
      } else if (phone.dialog) {
        store.dispatch(closeDialog);
      } else {
        store.dispatch(show(routeOf(path) ?? phone.route));
      }
    },
  };
}
