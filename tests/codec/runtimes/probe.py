import sys
import urllib.parse

for line in sys.stdin:
    name, text = line.split()
    run = getattr(urllib.parse, name.rpartition(".")[2])
    print(run(bytes.fromhex(text).decode()).encode().hex())
