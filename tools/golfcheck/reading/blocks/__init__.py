"""Test cases as people post them. `read_post` in reader.py takes these steps:

1. post.py says what each line looks like, and which parts of the post promise cases.
2. Each *layout* (layouts/) offers the rows that it sees there: inputs and results, still as text.
3. choosing.py ranks the offers by how many lines they explain, and sets flawed rows aside.
4. cases.py and readings.py type the cells of the best offers, and account for every other line.
"""
