tenon_python_test(docs)
