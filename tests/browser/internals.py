"""The scripts with which a test reaches into the module. Nothing else in the tests knows its files."""


def reading(expression):
    return f"import('/modules/roundcaller/scripts/foundry/table.js').then(({{ table }}) => {expression})"


HAS_TRIED_LINK = reading("table.link.online || table.fault")
IS_ONLINE = reading("table.online")
# An answer from the service shows that all it sent before has arrived.
CATCH_UP = """async () => {
    const at = (file) => import(`/modules/roundcaller/scripts/foundry/${file}.js`);
    const [{ ask }, { caughtUp }] = await Promise.all([at("table"), at("writer")]);
    for (let before; before !== caughtUp(); ) {
        await (before = caughtUp());
        await ask("none", { type: "sync" });
    }
}"""
RELAY = """async ([encounter, request, length]) => {
    const { askWriter } = await import("/modules/roundcaller/scripts/foundry/remote.js");
    return Promise.all(Array.from({ length }, () => askWriter(encounter, request)));
}"""
