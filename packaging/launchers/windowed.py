import sys

from urlprism.cli.main import main_gui

sys.exit(main_gui())
