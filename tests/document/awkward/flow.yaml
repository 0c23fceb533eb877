{"pipeline": {"transforms": [  # note 1
  {"type": "Create", "name": "One", "config": {"elements": [{"id": 1}, {"id": 0x10},]}},
  # note 2
  {type: Create, name: Two, config: {elements: [], note: }},  # note 3
  {
    type: Join,  # note 4
    name: Both,
    input: { one: One ,
             # note 5
             two: Two },
    config: {equalities: id},
  },
  {type: LogForTesting, input: [Both, One.errors]}
  # note 6
]}, x-tenon: {layout: {One: [0, 0], Two: [0.5, 120]}}}
