# Lists the women among the employees, each with the name of her department. JSON lines in and out.
pipeline:
  transforms:
    - type: ReadFromJson
      name: Employees
      config:
        path: employees.jsonl

    - type: ReadFromJson
      name: Departments
      config:
        path: departments.jsonl

    - type: Filter
      name: Women
      input: Employees
      config:
        language: python
        keep: emp_gender == 'Female'

    # An inner join: an employee whose department is unknown is left out.
    - type: Join
      name: With department
      input:
        employees: Women
        departments: Departments
      config:
        type: inner
        equalities:
          - {employees: emp_dept, departments: dept_id}

    # On Beam, a Python step after the Join also keeps the writer out of Java.
    - type: MapToFields
      name: Report
      input: With department
      config:
        language: python
        fields:
          emp_id: emp_id
          emp_name: emp_name
          dept_name: dept_name
          emp_salary: emp_salary

    - type: WriteToJson
      name: Save report
      input: Report
      config:
        path: out/report.jsonl

x-tenon:
  version: 1
  layout:
    Employees: [0, 0]
    Women: [280, 0]
    Departments: [280, 120]
    With department: [560, 60]
    Report: [840, 60]
    Save report: [1120, 60]
