<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" "http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">
<workflow>
  <initial-actions>
    <action id="1" name="Open">
      <results><unconditional-result old-status="Done" status="Open" step="1" owner="${context.caller}"/></results>
    </action>
  </initial-actions>
  <global-actions>
    <action id="90" name="作废" finish="true">
      <results><unconditional-result old-status="Done"/></results>
    </action>
  </global-actions>
  <steps>
    <step id="1" name="Draft">
      <actions>
        <action id="11" name="Apply">
          <results><unconditional-result old-status="Done" status="Open" step="2" owner="${lineManager}"/></results>
        </action>
      </actions>
    </step>
    <step id="2" name="Review">
      <actions>
        <action id="21" name="OK">
          <restrict-to>
            <conditions type="AND">
              <condition type="class"><arg name="class.name">com.opensymphony.workflow.util.IsUserOwnerCondition</arg></condition>
              <condition type="beanshell"><arg name="script">transientVars.get("seen") != null</arg></condition>
            </conditions>
          </restrict-to>
          <results><unconditional-result old-status="Done" split="1"/></results>
        </action>
        <action id="22" name="Needs work">
          <results><unconditional-result old-status="Done" status="Open" step="1"/></results>
        </action>
        <action id="23" name="Ask a colleague">
          <results><unconditional-result old-status="Done" status="Open" step="-1" owner="${colleague}"/></results>
        </action>
        <action id="24" name="Deny" finish="true">
          <results><unconditional-result old-status="Done"/></results>
        </action>
      </actions>
    </step>
    <step id="3" name="HR">
      <actions>
        <action id="31" name="Sign">
          <restrict-to>
            <conditions>
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                <arg name="group">HR</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results><unconditional-result old-status="Done" join="1"/></results>
        </action>
      </actions>
    </step>
    <step id="4" name="Payroll">
      <actions>
        <action id="41" name="Sign">
          <results><unconditional-result old-status="Done" join="1"/></results>
        </action>
      </actions>
    </step>
    <step id="5" name="Granted"/>
  </steps>
  <splits>
    <split id="1">
      <unconditional-result old-status="Done" status="Open" step="3"/>
      <unconditional-result old-status="Done" status="Open" step="4"/>
    </split>
  </splits>
  <joins>
    <join id="1">
      <conditions type="AND">
        <condition type="beanshell"><arg name="script">"Done".equals(jn.getStep(3).getStatus())</arg></condition>
        <condition type="beanshell"><arg name="script">"Done".equals(jn.getStep(4).getStatus())</arg></condition>
      </conditions>
      <unconditional-result old-status="Done" status="Open" step="5"/>
    </join>
  </joins>
</workflow>
