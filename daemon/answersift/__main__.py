from answersift.cli import main

main(prog_name="answersift")
