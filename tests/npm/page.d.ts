// What game/plain.html gives the functions that tests run in it.
declare const zeno: typeof import("../../client/web/dist/index.js");
declare let client: import("../../client/web/dist/index.js").Client;
