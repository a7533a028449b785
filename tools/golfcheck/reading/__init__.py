"""Cases and answers as people write them: in posts, in tables and in other tools' files."""
