// A device's connection to a server on loopback, which a test can break in any browser.
import { once } from "node:events";
import { createServer, request } from "node:http";

/** @param {string} url The server's. The result has the address to use in its place. */
export async function unreliableConnection(url) {
  const relay = createServer((asked, answer) => {
    const { losing } = connection;
    if (losing === "requests") {
      asked.socket.destroy();
      return;
    }
    const { method, headers } = asked;
    const passedOn = request(new URL(asked.url, url), { method, headers }, (reply) => {
      if (losing === "answers") {
        reply.resume();
        asked.socket.destroy();
      } else {
        reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
      }
    });
    passedOn.on("error", () => asked.socket.destroy());
    asked.pipe(passedOn);
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  const connection = {
    url: `http://127.0.0.1:${relay.address().port}/`,
    /** @type {"" | "requests" | "answers"} */
    losing: "",
  };
  return connection;
}
