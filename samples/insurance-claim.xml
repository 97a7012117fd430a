<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" "http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">
<workflow>
  <meta name="description">A motor claim. Triage is automatic: a suspected fraud is investigated, a large claim is assessed, and a small one is paid at once.</meta>
  <initial-actions>
    <action id="1" name="Open claim">
      <pre-functions>
        <function type="beanshell">
          <arg name="script">propertySet.setString("claimant", context.getCaller());</arg>
        </function>
      </pre-functions>
      <results>
        <unconditional-result old-status="Finished" status="Underway" step="1" owner="${context.caller}"/>
      </results>
    </action>
  </initial-actions>
  <steps>
    <step id="1" name="Report loss">
      <actions>
        <action id="11" name="Submit">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <validators>
            <validator type="beanshell">
              <arg name="script">transientVars.get("amount") == null ? "Give the amount claimed" : null</arg>
            </validator>
          </validators>
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="2"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="2" name="Triage">
      <actions>
        <action id="21" name="Sort" auto="true">
          <results>
            <result old-status="Finished" status="Queued" step="4">
              <conditions type="AND">
                <condition type="class">
                  <arg name="class.name">com.example.claims.FraudSuspected</arg>
                </condition>
              </conditions>
            </result>
            <result old-status="Finished" status="Queued" step="3">
              <conditions type="AND">
                <condition type="beanshell">
                  <arg name="script">transientVars.get("amount") != null &amp;&amp; transientVars.get("amount") > 1000</arg>
                </condition>
              </conditions>
            </result>
            <unconditional-result old-status="Finished" status="Queued" step="5"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="3" name="Assess damage">
      <actions>
        <action id="31" name="Accept">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                <arg name="group">assessors</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="5"/>
          </results>
        </action>
        <action id="32" name="Ask for more">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.OSUserGroupCondition</arg>
                <arg name="group">assessors</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Returned" status="Returned" step="1" owner="${claimant}"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="4" name="Investigate">
      <actions>
        <action id="42" name="Refuse">
          <results>
            <unconditional-result old-status="Refused" status="Finished" step="7"/>
          </results>
        </action>
        <action id="41" name="Clear">
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="3"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="5" name="Payment">
      <actions>
        <action id="51" name="Pay">
          <results>
            <unconditional-result old-status="Finished" status="Finished" step="6"/>
          </results>
          <post-functions>
            <function type="class">
              <arg name="class.name">com.example.claims.SendPayment</arg>
            </function>
          </post-functions>
        </action>
      </actions>
    </step>
    <step id="6" name="Settled"/>
    <step id="7" name="Refused"/>
  </steps>
</workflow>
