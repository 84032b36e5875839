import sys

from urlprism.cli.main import main

sys.exit(main())
