/** Loaded through NODE_OPTIONS, it adds a line to the file SOCKET_LOG for each socket or look-up of a host's name. */
const { appendFileSync } = process.getBuiltinModule("node:fs");

process
  .getBuiltinModule("node:async_hooks")
  .createHook({
    init(_, type) {
      if (/^(TCP|UDP|GETADDRINFO|QUERYWRAP|PIPECONNECT|PIPESERVER)/.test(type)) {
        appendFileSync(process.env.SOCKET_LOG, `${type}\n`);
      }
    },
  })
  .enable();
