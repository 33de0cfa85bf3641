"""What is displayed under the dialogs: a game that is played, or one that is watched."""
