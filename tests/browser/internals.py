"""The scripts with which a test reaches into the module. Nothing else in the tests knows its files."""

SCRIPTS = "/modules/roundcaller/scripts"
IMPORTED = tuple(
    f"scripts/foundry/{name}.js"
    for name in ("sync/commands", "sync/queue", "relay/remote", "relay/requests", "state/notices")
)


def reading(expression):
    """Returns a script that evaluates an expression in which `state` is the tab's `ModuleState`."""
    return f"import('{SCRIPTS}/main.js').then(({{ state }}) => {expression})"


HAS_TRIED_LINK = reading("state.link.online || state.fault")
IS_ONLINE = reading("state.online")
IS_WRITER = reading("state.isWriter")
VARIANT_NAMES = reading("Object.keys(state.catalogue.variants)")
LOSE_LINK = reading("void [state.link.close(), state.link.listener.down('unreachable')]")
CLOSE_LINK_ON_ACTOR_UPDATE = reading("void Hooks.once('updateActor', () => state.link.close())")
CLOSE_LINK_AFTER_SENDING = reading("""{
    const send = state.link.send.bind(state.link);
    state.link.send = (...args) => [send(...args), state.link.close()][0];
}""")
# After a burst of writes the module holds back the tracker's drawing, where the stand-in's `idle` cannot see it.
WATCH_TRACKER = """() => {
    const render = ui.combat.render.bind(ui.combat);
    ui.combat.render = (...args) => {
        const drawing = render(...args);
        globalThis.trackerDrawn = Promise.allSettled([trackerDrawn, drawing]).then(() => {});
        return drawing;
    };
    return Promise.resolve();
}"""
# An answer from the service shows that all it sent before has arrived.
CATCH_UP = f"""async () => {{
    const {{ state }} = await import("{SCRIPTS}/main.js");
    const {{ sendCommand }} = await import("{SCRIPTS}/foundry/sync/commands.js");
    const {{ allWritten }} = await import("{SCRIPTS}/foundry/sync/queue.js");
    globalThis.trackerDrawn ??= ({WATCH_TRACKER})();
    await standin.idle();
    for (let before; before !== state.sync.queue; ) {{
        await allWritten(state);
        before = state.sync.queue;
        await sendCommand(state, "none", {{ type: "sync" }});
    }}
    await state.turnEvents;
    await state.drawing;
    await trackerDrawn;
    await standin.idle();
}}"""
RELAY = f"""async ([encounter, request, length]) => {{
    const {{ state }} = await import("{SCRIPTS}/main.js");
    const {{ relayToWriter }} = await import("{SCRIPTS}/foundry/relay/remote.js");
    return Promise.all(Array.from({{ length }}, () => relayToWriter(state, encounter, request)));
}}"""
NOTIFY = f"async (text) => (await import('{SCRIPTS}/foundry/state/notices.js')).notify(text)"
SEND = f"""async ([encounter, request]) => {{
    const {{ state }} = await import("{SCRIPTS}/main.js");
    return (await import("{SCRIPTS}/foundry/relay/requests.js")).sendToService(state, encounter, request);
}}"""
