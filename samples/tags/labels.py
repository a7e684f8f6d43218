@outputSchema("label:chararray")
def label(attributes):
    """Lists the attributes by name. A "yes" shows as the name alone, and a "no" not at all."""
    words = [
        name if value == "yes" else "%s %s" % (name, value)
        for name, value in sorted((attributes or {}).items())
        if value != "no"
    ]
    return ", ".join(words) or "plain"
