"""The screens of Arena and Duel, and of what is built on them: the arcade run and replays."""
