// The evening's house rules: two short rounds, so that games end and rematches begin.

const ROUNDS = ["tricks", "clubs"].map((counts) => ({ counters: [{ counts, points: 1 }] }));

export const saveHouseRules = (group) => group.saveHouseRules({ name: "Våre", rounds: ROUNDS });

const pageAt = async (phone, path) => (await phone.fetch(path)).text();

/** What a browser would send of a form with no ticks in it. */
function fieldsIn(html) {
  const typed = [...html.matchAll(/<input (?![^>]*type="(?:checkbox|radio)")[^>]*>/g)].map(
    ([tag]) => [tag.match(/ name="(.*?)"/)?.[1], tag.match(/ value="(.*?)"/)?.[1] ?? ""],
  );
  const checked = [...html.matchAll(/<input [^>]*\bchecked\b[^>]*>/g)].map(([tag]) => [
    tag.match(/ name="(.*?)"/)[1],
    tag.match(/ value="(.*?)"/)[1],
  ]);
  const chosen = [...html.matchAll(/<select [^>]*name="(.*?)".*?<\/select>/gs)].map(
    ([tag, name]) => [name, tag.match(/<option selected value="(.*?)"/)?.[1] ?? ""],
  );
  return Object.fromEntries([...typed, ...checked, ...chosen]);
}

/** In the editor. Gives the address of "New game by these rules" on the page that follows. */
export async function raiseThePrice(phone, group, house, price) {
  const editor = `/groups/${group.id}/rules/${house.id}/edit`;
  const fields = fieldsIn(await pageAt(phone, editor));
  await phone.submit(editor, { ...fields, "rounds-0-counters-0-points": price });
  const [, link] = (await pageAt(phone, house.url)).match(/href="([^"]*edition=[^"]*)"/);
  return link.replaceAll("&amp;", "&");
}
