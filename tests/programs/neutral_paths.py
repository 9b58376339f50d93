"""Takes this machine's paths out of what was recorded on it."""

import hashlib
import re
import sys


def neutral(text, scratch, program):
    text = text.replace(sys.prefix, "/home/user/venv").replace(str(scratch.parent), "/tmp")
    # Guards cut the front off a path.
    text = re.sub(
        rf"(?<![\w/.-])[\w/.-]*/{program.name}", f"/home/user/project/{program.name}", text
    )
    return re.sub(r'"host_name": "[^"]*"', '"host_name": "host"', text)


def with_new_checksums(log):
    def renew(found):
        payload = found["payload"].replace("\n\t", "\n")[1:]
        return found["lead"] + hashlib.md5(payload.encode()).hexdigest() + found["rest"]

    record = r'(?P<lead>"has_payload": ")\w+(?P<rest>"}(?P<payload>(?:\n\t.*)+))'
    return re.sub(record, renew, log)
