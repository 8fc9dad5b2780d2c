from roundcaller.cli import app

app(prog_name="roundcaller")
