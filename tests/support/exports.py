from bot.model.export import discrepancies, read_export


async def verified_export(person):
    """The channel's finished match, which must pass `gamewarden verify`."""
    (content,) = (await person.slash("match export")).files.values()
    export = read_export(content)
    assert discrepancies(export) == []
    return export
