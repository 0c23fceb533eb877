<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="en">
<context>
    <name>CompositeItem</name>
    <message numerus="yes">
        <source>%n steps</source>
        <translation>
            <numerusform>%n step</numerusform>
            <numerusform>%n steps</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tenon::ui::ProblemsPage</name>
    <message numerus="yes">
        <source>%1; %n would show in this data</source>
        <translation>
            <numerusform>%1; %n would show in this data</numerusform>
            <numerusform>%1; %n would show in this data</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n difference(s) that Export deals with</source>
        <translation>
            <numerusform>%n difference that Export deals with</numerusform>
            <numerusform>%n differences that Export deals with</numerusform>
        </translation>
    </message>
</context>
</TS>
