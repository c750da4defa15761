from answersift.cli import run

run()
